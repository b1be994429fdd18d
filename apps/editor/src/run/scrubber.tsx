import { Pause, Play } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { IconButton } from "../ui/button.tsx";
import { formatCount } from "../ui/format.ts";

const FRAME_MS = 450;
/** A long journal is played in strides, so that it ends in this many frames. */
const MOST_FRAMES = 60;

interface ScrubberProps {
  /** How many of the journal's entries have happened, and how many there are. */
  position: number;
  length: number;
  /** What happened last, for a screen reader. */
  valueText: string;
  onScrub: (position: number) => void;
}

export function Scrubber({ position, length, valueText, onScrub }: ScrubberProps) {
  const [playing, setPlaying] = useState(false);
  const advance = useEffectEvent(() => {
    const next = Math.min(position + Math.ceil(length / MOST_FRAMES), length);
    onScrub(next);
    if (next === length) setPlaying(false);
  });
  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(advance, FRAME_MS);
    return () => clearInterval(timer);
  }, [playing]);

  return (
    <div className="flex h-10 shrink-0 items-center gap-3 border-b pr-4 pl-2">
      <IconButton
        repeats
        size="sm"
        label={playing ? "Pause" : "Replay"}
        icon={playing ? Pause : Play}
        onClick={() => {
          if (!playing && position === length) onScrub(1);
          setPlaying(!playing);
        }}
      />
      <input
        type="range"
        aria-label="Point in the run"
        aria-valuetext={valueText}
        min={1}
        max={length}
        value={position}
        onChange={(event) => {
          setPlaying(false);
          onScrub(event.target.valueAsNumber);
        }}
        className="scrubber min-w-0 flex-1"
      />
      <span className="min-w-14 text-right text-faint text-xs tabular-nums">
        {formatCount(position)} / {formatCount(length)}
      </span>
    </div>
  );
}
