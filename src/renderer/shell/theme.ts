import { createTheme, Menu, Modal, Progress, SegmentedControl, Slider, Tooltip } from '@mantine/core'

/** Greys and one quiet accent: strong colour is kept for the maps and the verdict. */
export const theme = createTheme({
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  fontSizes: { xs: '12px', sm: '13px', md: '14px', lg: '16px', xl: '20px' },
  defaultRadius: 'sm',
  cursorType: 'pointer',
  respectReducedMotion: true,
  primaryColor: 'steel',
  primaryShade: 7,
  colors: {
    dark: [
      '#e6e9ee',
      '#c3c9d2',
      '#9aa3b0',
      '#8a93a1',
      '#333a45',
      '#272d36',
      '#1c2128',
      '#12161b',
      '#0b0d10',
      '#000000',
    ],
    steel: [
      '#eef4fb',
      '#dbe6f4',
      '#c0d4ec',
      '#a5c1e3',
      '#8bb0dc',
      '#6a96c9',
      '#4c7bb0',
      '#3a6494',
      '#2f527a',
      '#253f5e',
    ],
  },
  components: {
    Tooltip: Tooltip.extend({
      defaultProps: { openDelay: 400, color: 'dark.4', events: { hover: true, focus: true, touch: false } },
    }),
    Modal: Modal.extend({
      defaultProps: { centered: true, closeButtonProps: { 'aria-label': 'Close' } },
      styles: { title: { fontWeight: 600, fontSize: 16 } },
    }),
    Menu: Menu.extend({ defaultProps: { position: 'bottom-start', withInitialFocusPlaceholder: false } }),
    // An animation would take the cores from the job that it reports on.
    Progress: Progress.extend({ defaultProps: { transitionDuration: 0 } }),
    SegmentedControl: SegmentedControl.extend({ defaultProps: { size: 'xs', transitionDuration: 0 } }),
    Slider: Slider.extend({ defaultProps: { size: 'sm', color: 'steel.5' } }),
  },
})
