import { useQuery } from "@tanstack/react-query";
import { useCan } from "../api/queries.ts";
import { routeQuery } from "../api/route-query.ts";
import { Checkbox } from "../ui/toggle.tsx";

interface MoveOfferProps {
  pipeline: string;
  checked: boolean;
  onCheckedChange(checked: boolean): void;
}

/** Offers, before a version is published, to move the pipeline's runs to it afterwards. */
export function MoveOffer({ pipeline, ...choice }: MoveOfferProps) {
  const canMove = useCan("operate");
  const counted = useQuery({
    ...routeQuery("GET /api/run-count", { query: { pipeline, action: "move", tests: false } }),
    enabled: canMove,
  });
  if (!counted.data?.count) return null;
  return (
    <Checkbox
      label="Then move live and failed runs to this version"
      hint="You see what would change before any run moves."
      {...choice}
    />
  );
}
