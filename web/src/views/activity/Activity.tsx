import { Footprints, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { useQuery } from "@/api";
import { Button, Card, EmptyState, Loaded, Page } from "@/components";
import { ActivityDialog } from "../health/ActivityDialog";
import type { Activity as Recorded, Sport } from "../health/format";
import { SampleNotice, type Viewer, WaysToStart, WithViewer, whose } from "../health/viewing";
import { List } from "./List";
import { Weekly } from "./Weekly";

function Activities(viewer: Viewer) {
  const holdings = useQuery("/records", { query: whose() });
  const [open, setOpen] = useState<Recorded | "new" | undefined>(undefined);
  const [sport, setSport] = useState<Sport | "">("");
  const log = !viewer.sample && (
    <Button variant="primary" icon={Plus} onClick={() => setOpen("new")}>
      Log activity
    </Button>
  );
  return (
    <Page title="Activity" actions={log}>
      <SampleNotice />
      <Loaded query={holdings}>
        {({ activities, first, last }) =>
          activities && first && last ? (
            <>
              <Weekly viewer={viewer} sport={sport || "run"} first={first} last={last} />
              <List viewer={viewer} sport={sport} onSport={setSport} onOpen={setOpen} />
            </>
          ) : (
            <Card>
              <EmptyState icon={Footprints} title="No activities yet" action={<WaysToStart units={viewer.units} />}>
                Log a run by hand, or import your history from Garmin or Strava.
              </EmptyState>
            </Card>
          )
        }
      </Loaded>
      {open && (
        <ActivityDialog {...viewer} activity={open === "new" ? undefined : open} onClose={() => setOpen(undefined)} />
      )}
    </Page>
  );
}

export default function Activity() {
  return <WithViewer>{(viewer) => <Activities {...viewer} />}</WithViewer>;
}
