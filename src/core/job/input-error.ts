/** A fault in what the user gave. Its message names the file, the cause and the cure, and is shown as it is. */
export class InputError extends Error {
  override readonly name = 'InputError'
}
