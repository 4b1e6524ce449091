const EVIDENCE =
  'The evidence is three patients of the RESECT data set, all before resection. Their landmarks are themselves only good to about 1.3 mm.'

// The figures are those of docs/accuracy.md and docs/networks.md.
const METHODS: Record<string, string[]> = {
  matching: [
    'The error was estimated from the two images alone, by matching local descriptors: a search of up to 25 mm and 20°, a rigid fit, and as much local deformation as the images support. Every bound includes the estimator’s own error.',
    'On four real pairs of images, the estimate missed the error vector at the landmarks by 2.0 mm on average, and its length by 1.0 mm. The 90% intervals held 84% of the landmarks. About 40% of local deformations under 30 mm across are missed or misplaced.',
  ],
  'focal-error-net': [
    'The mean error of each patch was estimated from the two images alone, by a focal modulation network with Monte Carlo dropout. A global search says where there is evidence, and answers beyond the network’s range.',
    'On patients left out of its training, the shipped model missed shifts of up to 6 mm by 1.0 mm on average, and its 90% intervals held 91% of them. Any other model has its own figures in its card.',
  ],
}

/** The paragraphs in which a report states how `estimator` works and how accurate it is known to be. */
export const methodInWords = (estimator: string): string[] => [...(METHODS[estimator] ?? []), EVIDENCE]
