/** The views that the two papers give of a site. */
export interface PaperViews {
  clustering: {
    /** Visits that were clustered. Fewer than the site has where a sample was taken. */
    sessions: number;
    clusters: number;
    /** Any two visits in one cluster are at least this similar. */
    cut: number;
    /** The largest, first. */
    largest: { sessions: number; medoid: string[]; keywords: string[] }[];
  };
  /** Ling et al. `preference` is the product over the path's steps, from entering to leaving. */
  preferredPaths: { pages: string[]; preference: number }[];
  /**
   * `similarity` is h(t) of equation 8, walk by walk, averaged over the clusters.
   * `surprise` is the mean negative log-likelihood of a click as the colony's fit goes on.
   */
  convergence: { measure: 'similarity' | 'surprise'; values: number[] };
  /** The text preference of the largest cluster, or of a large group. Absent where no interest shows. */
  textPreference?: { of: string; keywords: { word: string; before: number; after: number }[] };
}
