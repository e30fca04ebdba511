// A hex is the number row * width + column. Odd rows lie half a hex further east.

export function distance(width: i32, a: i32, b: i32): i32 {
  const down = b / width - a / width;
  const across = (b % width) - ((b / width) >> 1) - (a % width) + ((a / width) >> 1);
  return (abs(across) + abs(down) + abs(across + down)) / 2;
}
