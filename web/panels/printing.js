export function printSheet() {}
