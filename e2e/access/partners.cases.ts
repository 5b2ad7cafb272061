import { admitSubmission, submitBuild } from "@/server/services/partners/submit-build";
import { joinAs } from "../support/members";
import { portalOf, showing } from "../support/portal";
import { smallZip, withZipFile } from "../support/zips";
import { accessCases } from "./cases";

const zip = await smallZip("A partner's build");

export default accessCases({
  async seed(owner, { projectId }) {
    const { api, workspace, scope } = owner;
    const portal = portalOf(owner);
    const [game] = await portal.addGames(1);
    await portal.check(game!, showing());
    await portal.check(game!, showing({ hosts: ["casino.example"] }));
    await api.catalogue.import({ workspace, list: { text: `url,Plays\n${game!.target},12` } });
    const [incident] = await portal.incidents();
    await api.incidents.addNote({ workspace, incidentId: incident!.id, text: "Mailed them." });
    const { id: linkId, link } = await api.uploadLinks.create({ workspace, name: "Moth Games", projectId });
    const admitted = await admitSubmission(scope.platform, link.split("/").at(-1)!);
    await withZipFile(zip, (file) =>
      submitBuild(scope.platform, admitted, file, { name: "Sent", label: "v1" }),
    );
    const [change] = (await api.changes.list({ workspace })).items;
    const [submission] = await api.submissions.list({ workspace });
    return {
      linkId,
      changeId: change!.id,
      submittedId: submission!.id,
      limitedId: (await joinAs(owner, "viewer")).id,
    };
  },
  procedures: ({ projectId, gameId, incidentId, linkId, changeId, submittedId, limitedId }: any) => ({
    "changes.list": { role: "viewer", filters: { projectId } },
    "changes.decide": { role: "member", ids: { changes: [{ id: changeId }] }, input: { status: "rejected" } },
    "uploadLinks.list": { role: "member" },
    "uploadLinks.create": { role: "member", ids: { projectId }, input: { name: "Taken" } },
    "uploadLinks.revoke": { role: "member", ids: { linkId } },
    "submissions.list": { role: "viewer" },
    "submissions.review": { role: "member", ids: { buildId: submittedId }, input: { review: "rejected" } },
    "members.limit": { role: "admin", ids: { userId: limitedId, projectIds: [projectId] } },
    "projects.health": { role: "viewer" },
    "catalogue.pause": { role: "member", ids: { gameIds: [gameId] }, input: { paused: true } },
    "catalogue.verify": { role: "member", ids: { gameIds: [gameId] }, input: { verified: true } },
    "incidents.triage": {
      role: "member",
      ids: { incidentId },
      input: { change: { waitingOnPartner: true } },
    },
    "incidents.recheck": { role: "member", ids: { incidentId } },
    "incidents.addNote": { role: "member", ids: { incidentId }, input: { text: "Taken" } },
    "incidents.split": { role: "member", ids: { incidentId, gameIds: [gameId] } },
  }),
  endpoints: ({ changeId }) => ({
    "GET /changes": {},
    "POST /changes/decisions": { body: { status: "approved", changes: [{ id: changeId }] }, namesRow: true },
    "PATCH /incidents/{incidentId}": { body: { waitingOnPartner: true } },
    "POST /incidents/{incidentId}/notes": { body: { text: "Taken" } },
    "POST /incidents/{incidentId}/recheck": {},
  }),
  outsideWorkspaces: {
    "uploadLinks.describe": "An upload link's token",
    "/share/upload/[token]": "An upload link's token",
    "/api/submissions": "An upload link's token",
  },
});
