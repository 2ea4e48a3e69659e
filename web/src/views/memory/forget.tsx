import { api } from "@/api";
import { confirm, toast } from "@/components";

import { CLEARS_CHATS, type Fact } from "./wording";

export async function forget(fact: Fact): Promise<void> {
  const agreed = await confirm({
    title: "Forget this?",
    body: (
      <>
        <p class="fact-sample">{fact.content}</p>
        <p>Its wording is erased for good. {CLEARS_CHATS} Your other facts stay.</p>
      </>
    ),
    action: "Forget",
    danger: true,
  });
  if (!agreed) return;
  await api.delete("/memory/facts/{fact_id}", { params: { fact_id: fact.id }, clearsChat: true });
  toast("Forgotten. Saved chats were cleared.");
}
