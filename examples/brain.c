/* A first Gomocup brain: it reads commands, a line each, and answers with moves.
 * Make `worth` cleverer, and try the result:
 *     cc -O2 -o pbrain-mine brain.c && cinque check ./pbrain-mine
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EMPTY, OURS, THEIRS, MAX_SIZE = 32 };

typedef struct {
    int size;
    int stones[MAX_SIZE][MAX_SIZE]; /* by column and row, counted from 0 */
} Board;

static int is_on(const Board *board, int x, int y) {
    return x >= 0 && y >= 0 && x < board->size && y < board->size;
}

/* How many stones of the owner's follow a point in one direction. */
static int run(const Board *board, int x, int y, int dx, int dy, int owner) {
    int count = 0;
    while (is_on(board, x += dx, y += dy) && board->stones[x][y] == owner) count++;
    return count;
}

/* Long rows are worth making, and nearly as much worth blocking. */
static int worth(const Board *board, int x, int y) {
    static const int steps[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    int total = 0;
    for (int i = 0; i < 4; i++) {
        for (int owner = OURS; owner <= THEIRS; owner++) {
            int dx = steps[i][0], dy = steps[i][1];
            int length = 1 + run(board, x, y, dx, dy, owner) + run(board, x, y, -dx, -dy, owner);
            total += (owner == OURS ? 5 : 1) << 5 * (length < 5 ? length : 5);
        }
    }
    return total;
}

/* Plays the best empty point, and of equals the one nearest to the centre. */
static void move(Board *board) {
    int best = 0, best_x = 0, best_y = 0, centre = board->size / 2;
    for (int y = 0; y < board->size; y++) {
        for (int x = 0; x < board->size; x++) {
            int value = worth(board, x, y) - abs(x - centre) - abs(y - centre);
            if (board->stones[x][y] == EMPTY && value > best) best = value, best_x = x, best_y = y;
        }
    }
    board->stones[best_x][best_y] = OURS;
    printf("%d,%d\n", best_x, best_y);
}

int main(void) {
    Board board = {0};
    char line[4096], command[16];
    int size, x, y, owner;
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "%15s", command) != 1 || !strcmp(command, "INFO")) {
            continue; /* Limits and settings are never answered. */
        } else if (sscanf(line, "START %d", &size) == 1) {
            board = (Board){.size = size <= MAX_SIZE ? size : 0};
            puts(board.size >= 5 ? "OK" : "ERROR unsupported size");
        } else if (sscanf(line, "TURN %d,%d", &x, &y) == 2 && is_on(&board, x, y)) {
            board.stones[x][y] = THEIRS;
            move(&board);
        } else if (!strcmp(command, "BOARD")) { /* A line for each stone follows, and then DONE. */
            board = (Board){.size = board.size};
        } else if (sscanf(line, "%d,%d,%d", &x, &y, &owner) == 3 && is_on(&board, x, y)) {
            board.stones[x][y] = owner;
        } else if (!strcmp(command, "BEGIN") || !strcmp(command, "DONE")) {
            move(&board);
        } else if (!strcmp(command, "END")) {
            break;
        } else {
            puts(!strcmp(command, "ABOUT") ? "name=\"starter\", version=\"1\"" : "UNKNOWN command");
        }
        fflush(stdout); /* Without this, the manager would wait for ever. */
    }
    return 0;
}
