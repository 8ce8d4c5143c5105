export default {
  // The script of the HTML report, which the page holds inline.
  input: 'src/report/page/main.ts',
  output: { file: 'dist/report/page.js', format: 'iife' },
}
