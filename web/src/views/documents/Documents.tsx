import { useEffect, useState } from "preact/hooks";
import { exchange } from "@/api/http";
import { Card, ErrorNote, Loading, Page, Tabs, useAction } from "@/components";
import { Markdown } from "@/components/Markdown";
import { route } from "@/shell/router";
import { agentId } from "../memory/agent";

function Document({ path }: { path: string }) {
  const [text, setText] = useState<string | undefined>(undefined);
  const load = useAction(async () => setText(String(await exchange({ method: "GET", path }))));
  useEffect(() => void load.run(), []);
  if (load.error) return <ErrorNote error={load.error} onRetry={load.run} />;
  if (text === undefined) return <Loading />;
  return (
    <Card>
      <Markdown kind="document" text={text} />
      <a class="small" href={path}>
        Read it as plain text
      </a>
    </Card>
  );
}

const TABS = [
  { href: "#/about/memory", label: "How memory works" },
  { href: "#/about/soul", label: "The agent" },
] as const;

/** The two public documents. */
export default function Documents() {
  const soul = route.value.rest[0] === "soul";
  const path = soul ? `/SOUL.md?agent_id=${encodeURIComponent(agentId.value)}` : "/MEMORY.md";
  return (
    <Page title="About">
      <Tabs label="Documents" tabs={TABS} current={TABS[soul ? 1 : 0].href} />
      <Document key={path} path={path} />
    </Page>
  );
}
