import { Archive, ChevronRight, Pause, Trash2 } from "lucide-preact";
import { api, type Schemas, useQuery } from "@/api";
import { formatDay } from "@/browser/time";
import { Badge, Button, Card, confirm, EmptyState, Loaded, Notice, Page, toast } from "@/components";
import { navigate } from "@/shell/router";
import { joined, type Units } from "../health/format";
import { here, reactivate } from "./actions";
import { Calendar } from "./Calendar";
import { Curve, Reviews } from "./Figures";
import { useSessionDialog } from "./SessionDialog";
import type { Plan } from "./shared";

const dated = (day: string) => formatDay(day, { dateStyle: "medium" });
const span = ({ start, end }: { start: string; end: string }) => `${dated(start)} – ${dated(end)}`;

export function ArchiveList({ archives }: { archives: Schemas["PlanSummary"][] }) {
  if (!archives.length) {
    return (
      <Card>
        <EmptyState icon={Archive} title="No earlier plans">
          A plan that you replace or archive stays here, with its links and reflections.
        </EmptyState>
      </Card>
    );
  }
  return (
    <Card title="Earlier plans" flush>
      <ul class="list">
        {archives.map((plan) => (
          <li key={plan.id}>
            <a class="list-link" href={`#/plan/archive/${encodeURIComponent(plan.id)}`}>
              <span class="grow">
                <strong>{plan.name}</strong> {plan.paused_on && <Badge icon={Pause}>Paused</Badge>}
                <span class="block muted small">
                  {joined(span(plan), `${plan.completed} of ${plan.runs} runs done`)}
                </span>
              </span>
              <ChevronRight />
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Archived({ plan, units, canReturn }: { plan: Plan; units: Units; canReturn: boolean }) {
  const scene = { units, paces: plan.paces };
  const { dialog, open } = useSessionDialog(plan.sessions, plan.start, scene);
  async function remove(): Promise<void> {
    const body = "Its sessions, reflections and links go for good. Your recorded activities stay.";
    if (!(await confirm({ title: "Delete this plan?", body, action: "Delete", danger: true }))) return;
    navigate("/plan/archive");
    await api.delete("/training/archives/{plan_id}", { params: { plan_id: plan.id }, query: { confirm: true } });
    toast("Plan deleted.");
  }
  return (
    <Page
      title={plan.name}
      lead={joined("Archived", span(plan))}
      actions={
        <Button variant="ghost" href="#/plan/archive">
          All plans
        </Button>
      }
    >
      {plan.paused_on && <Notice icon={Pause}>It was paused on {dated(plan.paused_on)}.</Notice>}
      <Curve weeks={plan.weeks} scene={scene} />
      <Calendar weeks={plan.weeks} sessions={plan.sessions} scene={scene} onOpen={open} />
      <Reviews weeks={plan.weeks} />
      <div class="row">
        {canReturn && (
          <Button onClick={() => reactivate(plan.id).then(() => navigate("/plan"))}>Make it active again</Button>
        )}
        <Button variant="ghost" icon={Trash2} onClick={remove}>
          Delete
        </Button>
      </div>
      {dialog}
    </Page>
  );
}

export function ArchivedPlan({ id, canReturn }: { id: string; canReturn: boolean }) {
  const query = useQuery("/training/archives/{plan_id}", { params: { plan_id: id }, query: here() });
  return <Loaded query={query}>{(data) => <Archived {...data} canReturn={canReturn} />}</Loaded>;
}
