import { useErrorBoundary } from "preact/hooks";
import type { Shell } from "../game/shell.ts";
import { Controls } from "./front/Controls.tsx";
import { Failure } from "./front/Failure.tsx";
import { Notices } from "./front/Notices.tsx";
import { SavedGames } from "./front/SavedGames.tsx";
import { Scenarios } from "./front/Scenarios.tsx";
import { Settings } from "./front/Settings.tsx";
import { SetupScreen } from "./front/SetupScreen.tsx";
import { Title } from "./front/Title.tsx";
import { GameScreen } from "./game/GameScreen.tsx";
import { Menu } from "./game/Menu.tsx";
import { Whisper } from "./kit/Whisper.tsx";
import { Learn } from "./learn/Learn.tsx";
import { overlay } from "./overlay.ts";
import { Rulebook } from "./rules/Rulebook.tsx";

export function App({ shell }: { shell: Shell }) {
  const [broken, mend] = useErrorBoundary(shell.fail);
  const campaign = shell.campaign.value;
  const failure = shell.failure.value;
  const retry = () => {
    shell.retry();
    mend();
  };
  return (
    <>
      {!broken && campaign && <GameScreen key={campaign.id} shell={shell} campaign={campaign} />}
      {!broken && !campaign && <Title shell={shell} />}
      {failure ? (
        <Failure shell={shell} error={failure} retry={retry} />
      ) : (
        <Overlay shell={shell} />
      )}
      <Notices shell={shell} />
      <Whisper />
    </>
  );
}

function Overlay({ shell }: { shell: Shell }) {
  switch (overlay.value) {
    case "setup":
      return <SetupScreen shell={shell} />;
    case "saves":
      return <SavedGames shell={shell} />;
    case "settings":
      return <Settings />;
    case "controls":
      return <Controls />;
    case "menu":
      return <Menu shell={shell} />;
    case "rules":
      return <Rulebook shell={shell} />;
    case "scenarios":
      return <Scenarios shell={shell} />;
    case "learn":
      return <Learn shell={shell} />;
    // The game screen shows these, since they need a game.
    case "economy":
    case "victory":
    case "lists":
    case "chronicle":
    case "replay":
    case null:
      return null;
  }
}
