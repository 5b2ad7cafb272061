interface StoredBuild {
  workspaceId: string;
  id: string;
}

/** Each build has a folder, because folders are what the store removes. */
export function buildKey({ workspaceId, id }: StoredBuild): string {
  return `${workspaceId}/builds/${id}`;
}

export function zipKey(build: StoredBuild): string {
  return `${buildKey(build)}/build.zip`;
}
