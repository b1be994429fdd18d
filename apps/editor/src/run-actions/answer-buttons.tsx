import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useCanOnRun, useDeclarations } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { type Answerable, answerOrAsk, needsData, useAnswering } from "./answering.ts";

/** Answer with data, Answer if the signal needs none, or for a budget, Resume. Nothing for a wait that no signal ends. */
export function AnswerButtons({ primary, ...target }: Answerable & { primary?: boolean }) {
  const { wait, test } = target;
  const allowed = useCanOnRun("answer", test);
  const answer = useMutation({ mutationFn: () => answerOrAsk(target) });
  const params = useDeclarations()?.signals.get(wait.answerWith ?? "")?.params;
  if (wait.answerWith === null || !allowed) return null;
  const look = {
    size: "sm",
    variant: primary ? "primary" : "secondary",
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
      {!needsData(params) && <Button {...look}>Answer</Button>}
      <Button
        size="sm"
        variant={primary && needsData(params) ? "primary" : "secondary"}
        onClick={() => useAnswering.setState({ target })}
      >
        Answer with data
      </Button>
    </>
  );
}
