import type { ComponentProps } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Chart } from "@/components/Chart";

/** Keeps its room while the chart library loads, which happens only once there is something to draw. */
export function LazyChart(props: ComponentProps<typeof Chart>) {
  const [library, setLibrary] = useState<{ Chart: typeof Chart } | "failed" | undefined>(undefined);
  useEffect(() => {
    import("@/components/Chart").then(setLibrary, () => setLibrary("failed"));
  }, []);
  if (library === "failed") return <p class="muted small">The chart could not be loaded.</p>;
  return library ? <library.Chart {...props} /> : <div style={{ height: `${(props.height ?? 180) + 28}px` }} />;
}
