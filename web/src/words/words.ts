/** The catalogue of everything that the client says. The ruleset names units, terrain and Stances. */

import { access } from "./access.ts";
import { command } from "./command.ts";
import { company } from "./company.ts";
import { economy } from "./economy.ts";
import { editor } from "./editor.ts";
import { fighting } from "./fighting.ts";
import { front } from "./front.ts";
import { jobs } from "./jobs.ts";
import { lessons } from "./lessons.ts";
import { mapping } from "./map.ts";
import { online } from "./online.ts";
import { ordering } from "./ordering.ts";
import { policy } from "./policy.ts";
import { realm } from "./realm.ts";
import { reports } from "./reports.ts";
import { staff } from "./staff.ts";
import { victory } from "./victory.ts";
import { workshop } from "./workshop.ts";

export const words = {
  ...front,
  ...ordering,
  ...jobs,
  ...command,
  ...fighting,
  ...realm,
  ...economy,
  ...policy,
  ...mapping,
  ...reports,
  ...victory,
  ...staff,
  ...access,
  ...lessons,
  ...company,
  ...online,
  ...workshop,
  ...editor,
};
