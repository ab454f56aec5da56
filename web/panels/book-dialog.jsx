import { Dialog } from "./parts/dialog.jsx";

export default () => <Dialog title="Book">…</Dialog>;
