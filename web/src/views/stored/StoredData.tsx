import "./stored.css";
import { Brain, FileJson, MessagesSquare } from "lucide-preact";
import { useState } from "preact/hooks";
import { formatBytes } from "@/browser/words";
import { Badge, Card, Disclosure, Notice, Page } from "@/components";
import { DamagedActions } from "@/components/ErrorNote";
import { isCredential } from "@/store/documents";
import { storedTexts } from "@/store/texts";
import { category, type Fact, STATUSES } from "../memory/wording";
import { BrowserStorage } from "./BrowserStorage";
import { opened, storedChats, storedFacts } from "./reading";

function RawDocument({ name, text }: { name: string; text: string }) {
  const [open, setOpen] = useState(false); // Ten years of records are too much to lay out unasked.
  return (
    <details class="disclosure" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="stored-key">
        <code>{name}</code> {formatBytes(text.length)}
      </summary>
      {open && <pre>{text}</pre>}
    </details>
  );
}

/** Everything in this browser, read-only. It needs no server. */
export default function StoredData() {
  const texts = storedTexts.value;
  const [facts, chats] = [storedFacts(texts), storedChats(texts)];
  return (
    <Page title="Stored in this browser" lead="Read-only, straight from the browser’s storage.">
      {[...texts.keys()]
        .filter((key) => !opened(texts, key))
        .map((key) => (
          <Notice key={key} tone="danger" actions={<DamagedActions documentKey={key} />}>
            {key} is damaged. It has been left as it is.
          </Notice>
        ))}
      <Card title="Facts" icon={Brain}>
        {facts.length === 0 && <p class="muted">None.</p>}
        <ul class="list">
          {facts.map((fact, index) => (
            <li key={index} class="row">
              <span class={fact.status === "active" ? undefined : "muted"}>{fact.content}</span>
              <Badge tone={fact.category === "constraint" ? "warning" : "neutral"}>{category(fact.category).one}</Badge>
              {fact.status !== "active" && <Badge>{STATUSES[fact.status as Fact["status"]]}</Badge>}
              {fact.until && <Badge>Until {fact.until}</Badge>}
            </li>
          ))}
        </ul>
      </Card>
      <Card title="Saved chats" icon={MessagesSquare}>
        {chats.length === 0 && <p class="muted">None.</p>}
        {chats.map((chat, index) => (
          <Disclosure key={index} summary={chat.title}>
            {chat.messages.map((message, position) => (
              <p key={position} class="stored-message">
                <strong class="block small">{message.mine ? "You" : "Wolverine"}</strong>
                {message.content}
              </p>
            ))}
          </Disclosure>
        ))}
      </Card>
      <BrowserStorage />
      {texts.size > 0 && (
        <Card title="Every document" icon={FileJson} lead="Health records and plans are here too, as they are stored.">
          <div>
            {[...texts]
              .filter(([name]) => !isCredential(name))
              .map(([name, text]) => (
                <RawDocument key={name} name={name} text={text} />
              ))}
          </div>
        </Card>
      )}
    </Page>
  );
}
