export { addScaled } from './arithmetic'
