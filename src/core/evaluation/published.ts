/** Salari et al. 2023, on simulated B-spline errors in the test patients of RESECT's 22. */
export const PUBLISHED = {
  'focal-patches': {
    landmarks: '0.59 ± 0.57 mm, r 0.82',
    shifted: '1.28 ± 0.99 mm, r 0.41',
    uncertainty: '0.70 and −0.67',
  },
  'baseline-cnn': {
    landmarks: '1.69 ± 1.37 mm, r 0.61',
    shifted: '2.49 ± 1.87 mm, r 0.20',
    uncertainty: '0.34 and −0.18',
  },
}
