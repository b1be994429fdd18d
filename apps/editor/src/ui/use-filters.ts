import { useNavigate, useSearch } from "@tanstack/react-router";

type ListPage = "/pipelines" | "/runs" | "/inbox" | "/signals" | "/tables" | "/overview" | "/settings";

/** A page's filters, which stand in its URL, and a function that changes some of them. */
export function useFilters<From extends ListPage>(from: From) {
  const filters = useSearch({ from });
  const navigate = useNavigate();
  const change = (changes: Partial<typeof filters>) =>
    void navigate({ to: ".", search: (others: object) => ({ ...others, ...changes }), replace: true });
  return [filters, change] as const;
}
