import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { Button, Loading, Notice } from "@/components";
import type { Loader } from "./feature";

const loaded = new Map<Loader, ComponentType>();

/** Shows a component once its code has arrived, and keeps its faults from taking down the rest of the page. */
export function Lazy({ load, quiet }: { load: Loader; quiet?: boolean }) {
  const [outcome, setOutcome] = useState<"loaded" | "failed" | undefined>(undefined);
  const [crash] = useErrorBoundary((error) => reportError(error));
  useEffect(() => {
    if (loaded.has(load)) return setOutcome("loaded");
    load().then(
      (module) => {
        loaded.set(load, module.default);
        setOutcome("loaded");
      },
      () => setOutcome("failed"),
    );
  }, [load]);

  const Loaded = loaded.get(load);
  if (crash || outcome === "failed") {
    return (
      <Notice tone="danger" actions={<Button onClick={() => location.reload()}>Reload</Button>}>
        {crash
          ? "Something went wrong on this page. What you saved is safe."
          : "This part could not be loaded. The server may be down, or Wolverine may have been updated."}
      </Notice>
    );
  }
  if (Loaded) return <Loaded />;
  return quiet ? null : <Loading />;
}
