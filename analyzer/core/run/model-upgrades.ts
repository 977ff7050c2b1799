import type { Upgrade } from '../../../contract/formats.js';

const FEATURES_OF_FORMAT_1 =
  `leaving elsewhere stepCount step reverse later earlier secondOrder secondOrderCount thirdOrder
  sameEntry kindred twoSteps fromTwoBack fromPrevious laterThanPrevious nearVisit nearVisitBreadth
  slow fast recentPopularity groupTrail groupLift borrowed likeCurrent likeVisit textPreference
  mention linked linkPlace linkedFromPrevious linkedEarlier linksBack linksToVisit linksIn
  clickThrough nextDoor aheadOfVisit behindVisit sameFolder sameSection parentFolder child ahead
  behind backButton previous entry recency timesSeen depth atEntry justWentBack revisits stepsHere
  secondOrderSteps exitShare lastStepShare linksHere movedAhead movedBehind stayedInFolder`.split(/\s+/);

interface Format1 {
  learning: { method: 'paper' } | { method: 'colony'; colony: { ground: { footprints: unknown } } };
}

/** Format 2 keeps what any method learned under one name, and a colony names its features. */
function nameFeatures({ learning, ...model }: Format1): object {
  const { method, ...learned } = learning;
  if (learning.method === 'paper') return { ...model, method, learned };
  const { ground, ...colony } = learning.colony;
  const { footprints, ...data } = ground;
  return {
    ...model,
    method,
    learned: { ...colony, data: { ...data, columns: footprints }, features: FEATURES_OF_FORMAT_1 },
  };
}

interface Format2 {
  method: string;
  learned: { data: { graph: object } };
  outcomes?: object;
}

/** Format 3 knows sections and personal addresses. With none of either, a model answers as it did. */
function addSections({ learned, outcomes, ...model }: Format2): object {
  const { data } = learned;
  return {
    ...model,
    learned:
      model.method === 'colony'
        ? { ...learned, data: { ...data, graph: { ...data.graph, sections: [] } } }
        : learned,
    outcomes: outcomes && { ...outcomes, sections: [] },
    personalShapes: [],
  };
}

export const MODEL_UPGRADES: readonly Upgrade[] = [nameFeatures, addSections];
