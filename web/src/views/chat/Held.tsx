import { Share2, Siren } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { type Schemas, status } from "@/api";
import { reachable } from "@/api/http";
import { Button, ErrorNote, Notice } from "@/components";
import { Markdown } from "@/components/Markdown";
import { setConsent } from "@/store/consent";
import { type Hold, hold } from "./conversation";
import { ModelSetup } from "./ModelSetup";

export function Advice({ text }: { text: string }) {
  return (
    <div class="advice" role="alert">
      <Siren />
      <Markdown text={text} />
    </div>
  );
}

function Consent({ model, onSend }: { model: Schemas["ModelStatus"]; onSend(): void }) {
  function allow(): void {
    setConsent(model, true);
    onSend();
  }
  const decline = () => {
    hold.value = { ...hold.value, reason: "declined" };
  };
  const actions = (
    <>
      <Button variant="primary" onClick={allow}>
        Allow and send
      </Button>
      <Button variant="ghost" onClick={decline}>
        Not now
      </Button>
    </>
  );
  return (
    <Notice tone="accent" icon={Share2} title={`Share with ${model.destination}?`} actions={actions}>
      Nothing has been sent. To answer, it gets this chat, the facts recalled for it, and your profile, recent records
      and plan. You can withdraw this in Settings.
    </Notice>
  );
}

/** Why the message is still in the box, and the way on. Emergency advice stands first, whatever the reason. */
export function Held({ held: { reason, advice }, onSend }: { held: Hold; onSend(): void }) {
  const model = status.value?.model;
  const nowReady = reason === "model" && model?.ready;
  useEffect(() => {
    if (nowReady) onSend();
  }, [nowReady]);

  return (
    <div class="stack held">
      {advice && <Advice text={advice} />}
      {reason === "consent" && model && <Consent model={model} onSend={onSend} />}
      {reason === "model" && model && <ModelSetup model={model} note="Your message is sent as soon as it is ready." />}
      {typeof reason === "object" && <ErrorNote error={reason} onRetry={onSend} />}
      {typeof reason === "object" && !reachable.value && (
        <p class="hint">In an emergency, do not wait for a reply: call your local emergency number.</p>
      )}
    </div>
  );
}
