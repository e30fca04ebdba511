// A page with the real runtime and no user interface, for tests to drive.

import { BotSandbox } from "../../../web/src/runtime/bot_sandbox/sandbox.ts";
import { PythonWorker } from "../../../web/src/runtime/python_worker_client.ts";
import { registerOffline } from "../../../web/src/runtime/register_service_worker.ts";
import { fetchScenarioLibrary } from "../../../web/src/runtime/scenario_library_file.ts";

Object.assign(window, { BotSandbox, fetchScenarioLibrary, PythonWorker, registerOffline });
document.getElementById("app")?.append("Probe");
