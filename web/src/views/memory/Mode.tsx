import "./memory.css";
import { Brain, CirclePause, ListChecks, type LucideIcon, Sparkles } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, type Schemas } from "@/api";
import { Button, Card, Dialog, ErrorNote, Notice, useAction } from "@/components";

import { MODES, type Mode } from "./wording";

type Props = { settings: Schemas["SettingsView"] };

const ICONS: Record<Mode, LucideIcon> = { review: ListChecks, automatic: Sparkles, off: CirclePause };

const MEANWHILE: Record<Mode, string> = {
  review: "it asks you first",
  automatic: "it remembers by itself",
  off: "it remembers nothing",
};

/** Buttons and not radios, whose arrow keys would switch on each mode that they pass. */
export function ModeChoice({ settings, onChosen }: Props & { onChosen?(): void }) {
  const change = useAction(async (mode: Mode) => {
    await api.patch("/memory/settings", { body: { mode }, clearsChat: mode !== settings.mode });
    onChosen?.();
  });
  if (!settings.enabled) {
    return <Notice>Whoever runs this server has turned memory off. Export and deletion still work.</Notice>;
  }
  return (
    <>
      <fieldset class="modes" aria-label="Memory mode">
        {(Object.keys(MODES) as Mode[]).map((mode) => (
          <Button
            key={mode}
            icon={ICONS[mode]}
            aria-pressed={settings.mode_chosen && mode === settings.mode}
            onClick={() => change.run(mode)}
          >
            <span>
              {MODES[mode].label} <span class="hint block">{MODES[mode].hint}</span>
            </span>
          </Button>
        ))}
      </fieldset>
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
      lead={`You can see, correct and erase everything it holds. Until you choose, ${MEANWHILE[settings.mode]}.`}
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
          <ModeChoice settings={settings} onChosen={() => setOpen(false)} />
          <p class="hint">Changing this clears the open chat.</p>
        </Dialog>
      )}
    </>
  );
}
