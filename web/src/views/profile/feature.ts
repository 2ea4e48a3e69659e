import { UserRound } from "lucide-preact";
import type { Feature } from "@/shell/feature";

export default {
  views: [
    {
      path: "profile",
      title: "Profile",
      load: () => import("./Profile"),
      nav: { group: "setup", order: 10, icon: UserRound, hint: "Your goal, race, units and time zone" },
    },
  ],
  slots: [{ slot: "settings-data", order: 10, load: () => import("./Records") }],
} satisfies Feature;
