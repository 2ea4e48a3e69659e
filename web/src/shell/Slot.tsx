import { Lazy } from "./Lazy";
import { features } from "./registry";

/** Whatever other features have registered under this name. */
export function Slot({ name }: { name: string }) {
  const entries = features.flatMap((feature) => feature.slots ?? []).filter((entry) => entry.slot === name);
  return (
    <>
      {entries
        .sort((a, b) => a.order - b.order)
        .map((entry) => (
          <Lazy key={entry} load={entry.load} quiet />
        ))}
    </>
  );
}
