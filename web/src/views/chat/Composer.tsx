import { ArrowUp, Square } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { publicApi, status } from "@/api";
import { IconButton } from "@/components";
import { draft, stop } from "./conversation";
import { answering, MAX_MESSAGE_CHARACTERS } from "./sending";

const hasKeyboard = matchMedia("(hover: hover)");

/** Loading the embedded model while the person types shortens the wait for its first word. */
function wakeModel(): void {
  const now = status.value;
  if (now?.model.state !== "stopped") return;
  status.value = { ...now, model: { ...now.model, state: "loading" } };
  publicApi.post("/model/prepare").catch(() => undefined); // Sending loads it too, and reports any failure.
}

/** Not on a phone, where it would raise the keyboard over the page. */
export function focusComposer(): void {
  if (hasKeyboard.matches) document.querySelector<HTMLElement>(".composer textarea")?.focus();
}

export function Composer({ name, onSend }: { name: string; onSend(): void }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const text = draft.value;
  const excess = [...text.trim()].length - MAX_MESSAGE_CHARACTERS;

  useLayoutEffect(() => {
    function fit(): void {
      if (!box.current) return;
      box.current.style.height = "auto";
      box.current.style.height = `${box.current.scrollHeight}px`;
    }
    fit();
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  }, [text]);

  function submit(event: Event): void {
    event.preventDefault();
    if (excess > 0) return;
    onSend();
    focusComposer();
  }

  return (
    <form class="composer" onSubmit={submit}>
      <textarea
        ref={box}
        rows={1}
        dir="auto"
        aria-label="Message"
        placeholder={`Message ${name}`}
        value={text}
        onInput={(event) => {
          draft.value = event.currentTarget.value;
          wakeModel();
        }}
        onKeyDown={(event) => {
          // On a phone's keyboard, Enter is the only way to a new line.
          if (event.key === "Enter" && !event.shiftKey && !event.isComposing && hasKeyboard.matches) submit(event);
        }}
      />
      {answering() ? (
        <IconButton key="stop" variant="secondary" icon={Square} label="Stop" onClick={stop} />
      ) : (
        <IconButton
          key="send"
          variant="primary"
          type="submit"
          icon={ArrowUp}
          label="Send"
          disabled={!text.trim() || excess > 0}
        />
      )}
      {excess > 0 && (
        <p class="composer-excess" role="alert">
          A message may have {MAX_MESSAGE_CHARACTERS.toLocaleString()} characters. Cut {excess.toLocaleString()}, or
          send it in parts.
        </p>
      )}
    </form>
  );
}
