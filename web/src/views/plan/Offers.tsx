import type { Schemas } from "@/api";
import { Button, Notice } from "@/components";
import { archive, pause } from "./actions";
import type { Scene } from "./shared";

function Action({ kind, scene }: { kind: Schemas["Offer"]["kind"]; scene: Scene }) {
  const actions = {
    pause: { children: "Pause the plan", onClick: () => pause(scene) },
    archive: { children: "Archive it", onClick: () => archive(scene) },
    way_back: { children: "See a way back", href: "#/plan?open=way-back" },
    rebuild: { children: "Make a new plan", href: "#/plan/new" },
  };
  return <Button small {...actions[kind]} />;
}

/** Things that Wolverine suggests and never does by itself. */
export function Offers({ offers, scene }: { offers: Schemas["Offer"][]; scene: Scene }) {
  return (
    <>
      {offers.map(({ kind, message }) => (
        <Notice
          key={kind}
          tone={kind === "pause" ? "warning" : "neutral"}
          actions={<Action kind={kind} scene={scene} />}
        >
          {message}
        </Notice>
      ))}
    </>
  );
}
