// Conway's Game of Life on a torus, one byte per cell.
kernel void game_of_life(global const uchar* board, global uchar* next, const int width, const int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);

  int neighbours = 0;
  for (int dy = -1; dy <= 1; dy++) {
    for (int dx = -1; dx <= 1; dx++) {
      if (dx == 0 && dy == 0) continue;
      neighbours += board[((y + dy + height) % height) * width + (x + dx + width) % width];
    }
  }
  const bool alive = board[y * width + x];
  next[y * width + x] = neighbours == 3 || (alive && neighbours == 2);
}
