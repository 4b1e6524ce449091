/** Between the engine and the main process, which alone knows what the user has chosen. */
export type FromEngine =
  | { readonly kind: 'check'; readonly id: number; readonly paths: readonly string[] }
  | { readonly kind: 'grant'; readonly paths: readonly string[] }

export type ToEngine =
  { readonly kind: 'connect' } | { readonly kind: 'checked'; readonly id: number; readonly refused: readonly string[] }
