// Colours for clusters and chains. All are of middling lightness, so that one set
// serves on both backgrounds, and the first few are the easiest to tell apart.

const colours = [
  '#4a86d4', '#e08a2e', '#3fa276', '#d65a6c', '#9471d0', '#2fa9bd', '#b5a02a', '#d673b8', '#a3714f', '#7fae45',
  '#6672c4', '#e26b45', '#2b8c8c', '#b9508f', '#72aee0', '#d9ac55', '#62bf9f', '#e3928f', '#b597dc', '#7d8a4a',
];

export const noColour = '#96928a';

// colour returns the colour for a number from 0, or grey for a negative one.
export function colour(index) {
  return index < 0 ? noColour : colours[index % colours.length];
}
