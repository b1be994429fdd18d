import { type Param, paramType } from "@signalbox/model";
import { typeColor } from "../graph/type-color.ts";
import { cn } from "../ui/cn.ts";

export function ParamChips({ params, className }: { params: readonly Param[]; className?: string }) {
  if (params.length === 0) return <span className="text-faint text-xs">No parameters</span>;
  return (
    <ul className={cn("flex min-w-0 flex-wrap gap-1 text-xs", className)}>
      {params.map((param) => {
        const type = paramType(param, new Map([[param.type, { schema: { type: "object" } }]]));
        return (
          <li key={param.name} className="flex h-5 min-w-0 items-center gap-1 rounded-sm bg-hover px-1.5">
            <span className="size-1.5 shrink-0 rounded-full" style={{ background: typeColor(type) }} />
            <span className="truncate text-ink">{`${param.name}${param.optional ? "?" : ""}`}</span>
            <span className="truncate text-muted">{`${param.type}${param.list ? "[]" : ""}`}</span>
          </li>
        );
      })}
    </ul>
  );
}
