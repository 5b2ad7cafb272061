"use client";

import { ArrowDown, ArrowUp, Check, CircleDot } from "lucide-react";
import type { ReactNode } from "react";
import type { Game, Project } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { useLeaveWarning } from "../forms/use-leave-warning";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { ErrorNote } from "../ui/error-note";
import { PageHeader } from "../ui/page-header";
import { Section } from "../ui/section";
import { NewTemplateScreen } from "./new-template-screen";
import { OptionList } from "./option-list";
import { RemotePicture } from "./remote-picture";
import { useRecording } from "./use-recording";

const SCROLL_PIXELS = 400;

export function RecordScreen({ game, projects }: { game: Game; projects: Project[] }): ReactNode {
  const workspace = useWorkspace();
  const { phase, source, list, error, pictureUrl, start, send, finish } = useRecording(game.id);
  const isLive = phase !== "idle" && phase !== "ended";
  useLeaveWarning(isLive, "The recording is not saved. Leave it?");
  if (phase === "ended" && source) {
    return (
      <>
        <ErrorNote error={error} />
        <NewTemplateScreen projects={projects} draft={{ game, source }} />
      </>
    );
  }

  return (
    <>
      <PageHeader
        title="Record a template"
        lead="Click and type your way to where play begins, then press Finish."
        back={{ href: `/${workspace}/games/${game.id}`, label: game.name }}
      >
        {isLive && (
          <>
            <Button
              repeats
              icon={ArrowUp}
              aria-label="Scroll the game up"
              onClick={() => send({ type: "scroll", pixels: -SCROLL_PIXELS })}
            />
            <Button
              repeats
              icon={ArrowDown}
              aria-label="Scroll the game down"
              onClick={() => send({ type: "scroll", pixels: SCROLL_PIXELS })}
            />
            <Button variant="primary" icon={Check} busy={phase === "finishing"} onClick={finish}>
              Finish
            </Button>
          </>
        )}
      </PageHeader>
      <ErrorNote error={error} />
      {isLive ? (
        <div className="grid gap-5 lg:grid-cols-[3fr_2fr]">
          {pictureUrl ? (
            <div className="space-y-4">
              {list && <OptionList list={list} onChoose={(index) => send({ type: "choose", index })} />}
              <RemotePicture url={pictureUrl} onInput={send} />
            </div>
          ) : (
            <p
              role="status"
              className="dotted grid aspect-4/3 place-items-center rounded-lg bg-screen text-white"
            >
              {phase === "waiting" ? "Waiting for a browser" : "Opening the game"}
            </p>
          )}
          <Section title="Steps so far">
            <pre className="card wrap-anywhere whitespace-pre-wrap p-4 text-xs leading-5">
              {source ?? "# Each click or entry adds a step."}
            </pre>
          </Section>
        </div>
      ) : (
        <EmptyState
          icon={CircleDot}
          title="Only you can see and drive it"
          text="What you do reaches the real game. What you type in a password field or on a canvas becomes a variable, and is not kept. It ends when you leave, or after 15 minutes."
        >
          <Button variant="primary" onClick={start}>
            Start recording
          </Button>
        </EmptyState>
      )}
    </>
  );
}
