import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { asApiError, wasAborted } from "@/api/errors";
import { onReset } from "@/api/identity";

interface Toast {
  text: string;
  undo?: () => unknown;
  failed?: boolean;
}

const BRIEF_MS = 4_000;
const LONG_MS = 12_000;

const shown = signal<Toast | undefined>(undefined);
const dismiss = () => {
  shown.value = undefined;
};
onReset(dismiss);

/** Says that something happened. It takes the place of the toast before it. */
export function toast(text: string, options: Omit<Toast, "text"> = {}): void {
  shown.value = { text, ...options };
}

export function toastError(error: unknown): void {
  if (!wasAborted(error)) toast(asApiError(error).message, { failed: true });
}

function Shown({ toast: { text, undo, failed } }: { toast: Toast }) {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(dismiss, undo || failed ? LONG_MS : BRIEF_MS);
    return () => clearTimeout(timer);
  }, [held, undo, failed]);
  const hold = { onPointerEnter: () => setHeld(true), onFocus: () => setHeld(true) };
  const release = { onPointerLeave: () => setHeld(false), onBlur: () => setHeld(false) };

  function undoIt(): void {
    dismiss();
    Promise.resolve().then(undo).catch(toastError);
  }

  return (
    <div class={failed ? "toast failed" : "toast"}>
      <span>{text}</span>
      {undo && (
        <button type="button" onClick={undoIt} {...hold} {...release}>
          Undo
        </button>
      )}
      <button type="button" aria-label="Dismiss" onClick={dismiss} {...hold} {...release}>
        <X />
      </button>
    </div>
  );
}

export function Toasts() {
  const region = useRef<HTMLDivElement>(null);
  // Shown again for each toast, which lifts it above any dialog that has opened since.
  useLayoutEffect(() => {
    region.current?.togglePopover(false);
    region.current?.togglePopover(true);
  }, [shown.value]);
  return (
    <div ref={region} class="toasts" role="status" popover="manual">
      {shown.value && <Shown key={shown.value} toast={shown.value} />}
    </div>
  );
}
