import { X } from "lucide-react";
import { create } from "zustand";
import { Button } from "./button.tsx";
import { ToneIcon } from "./callout.tsx";
import { messageOf } from "./format.ts";
import type { Tone } from "./tone.ts";

export interface ToastOptions {
  action?: { label: string; onClick: () => void };
}
interface Notice extends ToastOptions {
  message: string;
  tone: Tone;
}

const MOST_SHOWN = 3;
const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

const dismiss = (notice: Notice) =>
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }));

/** Gives the function that dismisses it. */
function show(tone: Tone, message: string, options?: ToastOptions): () => void {
  const notice = { tone, message, ...options };
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((other) => other.message !== message), notice].slice(-MOST_SHOWN),
  }));
  setTimeout(() => dismiss(notice), tone === "success" && !options?.action ? 4000 : 9000);
  return () => dismiss(notice);
}

export const toast = Object.assign((message: string, options?: ToastOptions) => show("info", message, options), {
  success: (message: string, options?: ToastOptions) => show("success", message, options),
  error: (error: unknown, options?: ToastOptions) => show("danger", messageOf(error), options),
});

export function Toaster() {
  const notices = useNotices((state) => state.notices);
  return (
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-3 bottom-18 z-80 flex flex-col items-center gap-2 md:bottom-5"
    >
      {notices.map((notice) => (
        <div
          key={notice.message}
          className="pointer-events-auto flex max-w-lg animate-appear items-center gap-2.5 rounded-lg border bg-raised py-1.5 pr-1.5 pl-3 shadow-pop"
        >
          <ToneIcon tone={notice.tone} />
          <p className="wrap-anywhere line-clamp-6">{notice.message}</p>
          {notice.action && (
            <Button
              size="sm"
              onClick={() => {
                notice.action?.onClick();
                dismiss(notice);
              }}
            >
              {notice.action.label}
            </Button>
          )}
          <Button aria-label="Dismiss" variant="ghost" size="sm" icon={X} onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
