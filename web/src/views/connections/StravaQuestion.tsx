/** A question and its answer exist only in this component's state, so leaving the view clears them. */
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { api, type Schemas, status } from "@/api";
import { ApiError } from "@/api/errors";
import { timezone } from "@/browser/time";
import { counted } from "@/browser/words";
import { Badge, Button, Checkbox, Disclosure, Form, Notice, Progress, TextArea } from "@/components";
import { Markdown } from "@/components/Markdown";
import { ModelSetup } from "@/views/chat/ModelSetup";

const MAX_QUESTION_CHARACTERS = 1_000;
const NEEDS_CONNECTING = ["unreadable_credentials", "strava_expired", "strava_forbidden"];

type Answer = Schemas["StravaAnswer"];

const codeOf = (error: unknown) => (error instanceof ApiError ? error.code : "");

async function askStrava(question: string, consent: boolean, signal: AbortSignal): Promise<Answer> {
  const ask = (renewed: boolean): Promise<Answer> =>
    api
      .post("/connections/strava/ask", { body: { question, consent, timezone: timezone() }, signal })
      .catch(async (error: unknown) => {
        if (codeOf(error) !== "strava_refresh_needed") throw error;
        if (renewed) throw new ApiError("strava_expired", "Strava no longer accepts this connection.");
        // Never aborted: the old token is spent, and the new one must be kept.
        await api.post("/connections/strava/refresh");
        return ask(true);
      });
  return ask(false);
}

function Shown({ question, reply, onClear }: { question: string; reply: Answer; onClear(): void }) {
  return (
    <section class="connections-answer stack" aria-label="Answer">
      <h3 dir="auto">{question}</h3>
      {reply.advice && <Notice tone="danger">{reply.advice}</Notice>}
      <Markdown text={reply.answer} />
      {reply.notices.map((notice) => (
        <Notice key={notice} tone="warning">
          {notice}
        </Notice>
      ))}
      <Disclosure summary={`What Strava returned (${counted(reply.lookups.length, "lookup")})`}>
        {reply.lookups.map((lookup, position) => (
          <div key={position} class="stack tight">
            <div class="row">
              <code>{lookup.tool}</code>
              {!lookup.succeeded && <Badge tone="warning">Failed</Badge>}
            </div>
            {Object.keys(lookup.arguments).length > 0 && <code>{JSON.stringify(lookup.arguments)}</code>}
            <pre>{lookup.result}</pre>
          </div>
        ))}
      </Disclosure>
      <div class="row spread">
        <p class="hint grow">A model's reading of Strava's data. It is gone when you leave this view.</p>
        <Button small variant="ghost" onClick={onClear}>
          Clear
        </Button>
      </div>
    </section>
  );
}

export function StravaQuestion({ connectAgain }: { connectAgain: ComponentChildren }) {
  const [question, setQuestion] = useState("");
  const [consent, setConsent] = useState(false);
  const [asking, setAsking] = useState(false);
  const [broken, setBroken] = useState(false);
  const [shown, setShown] = useState<{ question: string; reply: Answer }>();
  const control = useRef<AbortController | undefined>(undefined);
  const stop = () => control.current?.abort();

  useEffect(() => {
    // Otherwise Back, from another site, could bring the page back from the browser's memory with the answer on it.
    const clear = () => {
      stop();
      setShown(undefined);
      setQuestion("");
    };
    addEventListener("pagehide", clear);
    return () => {
      removeEventListener("pagehide", clear);
      stop();
    };
  }, []);

  async function ask(): Promise<void> {
    control.current = new AbortController();
    setShown(undefined);
    setAsking(true);
    try {
      setShown({ question, reply: await askStrava(question, consent, control.current.signal) });
      setQuestion("");
      setBroken(false);
    } catch (error) {
      setBroken(NEEDS_CONNECTING.includes(codeOf(error)));
      throw error;
    } finally {
      setAsking(false);
    }
  }

  const model = status.value?.model;
  const small = model?.kind === "embedded";
  const actions = asking ? <Button onClick={stop}>Stop</Button> : broken && connectAgain;
  return (
    <>
      {model && <ModelSetup model={model} />}
      <Form onSubmit={ask} submit="Ask" disabled={!question.trim()} actions={actions}>
        <TextArea
          label="Ask about your Strava data"
          placeholder="How did my last long run go?"
          hint={
            small
              ? "The model on this computer sees only your latest activities, and can take a few minutes."
              : "Each question stands alone. The model gets none of your memory or health records."
          }
          rows={2}
          maxLength={MAX_QUESTION_CHARACTERS}
          value={question}
          onValue={setQuestion}
        />
        {model?.needs_consent && (
          <Checkbox
            label={`Send my question, and what Strava returns, to ${model.destination}`}
            required
            value={consent}
            onValue={setConsent}
          />
        )}
      </Form>
      {asking && <Progress label="Reading Strava" />}
      <div class="connections-live" aria-live="polite">
        {shown && <Shown {...shown} onClear={() => setShown(undefined)} />}
      </div>
    </>
  );
}
