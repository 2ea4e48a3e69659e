import "./settings.css";
import { Brain, Cloud } from "lucide-preact";
import { api, identity, type Schemas, useQuery } from "@/api";
import { Card, Checkbox, ErrorNote, Loaded, Page, Tabs, useAction } from "@/components";
import { route } from "@/shell/router";
import { Slot } from "@/shell/Slot";
import { Backup, Purge } from "../memory/Backup";
import { ModeChoice } from "../memory/Mode";
import { BrowserStorage } from "../stored/BrowserStorage";
import { General } from "./General";
import { Tuning } from "./Tuning";

function Basics({ settings }: { settings: Schemas["SettingsView"] }) {
  const share = useAction((share_constraints: boolean) =>
    api.patch("/memory/settings", { body: { share_constraints } }),
  );
  const shared = Boolean(settings.share_constraints);
  return (
    <Card
      title="Memory"
      icon={Brain}
      lead="Changing the mode clears the open chat, and never deletes anything that is stored."
    >
      <ModeChoice settings={settings} />
      <Checkbox
        label="Let every agent see my constraints"
        hint="Otherwise each agent knows only what you told it, allergies and injuries included."
        value={share.busy ? !shared : shared}
        onValue={share.run}
      />
      <ErrorNote error={share.error} />
    </Card>
  );
}

function MemorySettings() {
  return (
    <Loaded query={useQuery("/memory/settings")}>
      {(settings) => (
        <>
          <Basics settings={settings} />
          <Tuning settings={settings} />
        </>
      )}
    </Loaded>
  );
}

function YourData() {
  const who = identity.value;
  return (
    <>
      {who && (
        <Card
          title="In your account"
          icon={Cloud}
          lead={`Signed in as ${who.label}. Your data is in this site’s database, under row-level security. It is not end-to-end encrypted.`}
        />
      )}
      <Backup />
      <Purge />
      <Slot name="settings-data" />
      <BrowserStorage browse />
    </>
  );
}

const TABS = [
  { href: "#/settings/memory", label: "Memory", Part: MemorySettings },
  { href: "#/settings/general", label: "General", Part: General },
  { href: "#/settings/data", label: "Your data", Part: YourData },
] as const;

export default function Settings() {
  const tab = TABS.find(({ href }) => href === `#/settings/${route.value.rest[0]}`) ?? TABS[0];
  return (
    <Page title="Settings">
      <Tabs label="Settings" tabs={TABS} current={tab.href} />
      <tab.Part />
    </Page>
  );
}
