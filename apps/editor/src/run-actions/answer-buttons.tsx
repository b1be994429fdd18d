import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useCanOnRun, useDeclarations } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { type Answerable, answerWait, useAnswering } from "./answering.ts";

/** Answer and Answer with data or, for a budget, Resume. Nothing for a wait that no signal ends. */
export function AnswerButtons({ primary, ...target }: Answerable & { primary?: boolean }) {
  const { wait, test } = target;
  const allowed = useCanOnRun("answer", test);
  const answer = useMutation({ mutationFn: () => answerWait(target) });
  const params = useDeclarations()?.signals.get(wait.answerWith ?? "")?.params;
  const needsData = wait.kind !== "budget" && params?.some(({ optional }) => !optional) === true;
  if (wait.answerWith === null || !allowed) return null;
  const look = {
    size: "sm",
    variant: needsData ? "ghost" : primary ? "primary" : "secondary",
    busy: answer.isPending,
    onClick: () => answer.mutate(),
  } as const;
  if (wait.kind === "budget") {
    return (
      <Button icon={Play} {...look}>
        Resume
      </Button>
    );
  }
  return (
    <>
      <Button title={`Send ${wait.answerWith} with an empty payload`} {...look}>
        Answer
      </Button>
      <Button
        size="sm"
        variant={primary && needsData ? "primary" : "secondary"}
        onClick={() => useAnswering.setState({ target })}
      >
        Answer with data
      </Button>
    </>
  );
}
