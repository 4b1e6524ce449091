/** The paragraphs in which a report states how `estimator` works and how accurate it is known to be. */
export function methodInWords(estimator: string): string[] {
  return [
    `The error was estimated from the two images alone, by the ${estimator} estimator. Intervals are meant to hold the ` +
      'true error 90% of the time.',
    'Landmarks placed by experts are themselves only good to about 1.3 mm, so smaller errors cannot be confirmed.',
  ]
}
