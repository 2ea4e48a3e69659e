import { FileText } from "lucide-preact";
import { useQuery } from "@/api";
import { Card, EmptyState, Loaded, Notice } from "@/components";
import { agentId } from "./agent";

export function Brief() {
  const brief = useQuery("/brief", { query: { agent_id: agentId.value } });
  return (
    <Loaded query={brief}>
      {({ text, week }) =>
        text ? (
          <Card
            title="The brief, exactly as sent"
            icon={FileText}
            lead="It goes with every message: your profile, a week of records and your latest confirmed facts. It is rebuilt each time and stored nowhere."
          >
            {week.questions.map((question) => (
              <Notice key={question} tone="warning">
                {question}
              </Notice>
            ))}
            <pre>{text}</pre>
          </Card>
        ) : (
          <Card>
            <EmptyState icon={FileText} title="The brief is empty">
              Your profile, a week of records and, with memory on, your latest confirmed facts go with every message.
              You can read them here, word for word.
            </EmptyState>
          </Card>
        )
      }
    </Loaded>
  );
}
