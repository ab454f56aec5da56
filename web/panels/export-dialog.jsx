import { Dialog } from "./parts/dialog.jsx";

export default () => <Dialog title="Export">…</Dialog>;
