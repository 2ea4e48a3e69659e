import "./memory.css";
import { Brain, CirclePause } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, type Schemas } from "@/api";
import { Button, Card, Choice, Dialog, ErrorNote, Notice, toast, useAction } from "@/components";
import { announce } from "@/store/changes";
import { MODES, type Mode } from "./wording";

type Props = { settings: Schemas["SettingsView"] };

const OPTIONS = Object.entries(MODES).map(([value, words]) => ({ value: value as Mode, ...words }));

export function ModeChoice({ settings }: Props) {
  const [wanted, setWanted] = useState<Mode | undefined>(undefined);
  const change = useAction(async (mode: Mode) => {
    setWanted(mode);
    await api.patch("/memory/settings", { body: { mode } });
    if (mode !== settings.mode) await announce("chats");
    toast(`${MODES[mode].short}.`);
  });
  if (!settings.enabled)
    return <Notice>Whoever runs this server has turned memory off. Export and deletion still work.</Notice>;
  const stored = settings.mode_chosen ? settings.mode : undefined;
  return (
    <>
      <Choice
        label="Memory mode"
        hideLabel
        class="modes"
        value={change.busy ? wanted : stored}
        options={OPTIONS}
        onValue={change.run}
      />
      <ErrorNote error={change.error} />
    </>
  );
}

/** Offered until a mode has been picked. */
export function FirstChoice({ settings }: Props) {
  if (settings.mode_chosen || !settings.enabled) return null;
  return (
    <Card
      title="Should Wolverine remember you?"
      icon={Brain}
      lead={`You can see, correct and erase everything it holds. Until you choose: ${MODES[settings.mode].short.toLowerCase()}.`}
    >
      <ModeChoice settings={settings} />
    </Card>
  );
}

/** Shows the mode, and changes it. */
export function ModeButton({ settings }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="ghost" small icon={settings.mode === "off" ? CirclePause : Brain} onClick={() => setOpen(true)}>
        {MODES[settings.mode].short}
      </Button>
      {open && (
        <Dialog title="Memory" onClose={() => setOpen(false)}>
          <ModeChoice settings={settings} />
          <p class="hint">Changing this clears the open chat.</p>
        </Dialog>
      )}
    </>
  );
}
