export const BesideReplay = () => null;
