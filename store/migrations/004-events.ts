/**
 * Sessions may now hold events, and for a while no view. Nothing stored has to change. The new format number
 * keeps out earlier versions, which would fail on such a session and would drop events as they import.
 */
export async function events(): Promise<void> {}
