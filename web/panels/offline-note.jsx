export const OfflineNote = () => <p id="offline" class="note" aria-live="polite" />;
