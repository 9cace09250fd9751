/* Montana with every option, as an engine for the cross-check. It takes integer seeds only.
 *
 *     cc -O2 -o montana examples/montana.c
 *     pazienza crosscheck montana --engine ./montana
 *
 * docs/rules.md has the rules, and docs/crosscheck.md the protocol. */

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A card is its place in the fresh deck, and cells are numbered row by row. */
enum { ROWS = 4, COLUMNS = 13, CELLS = ROWS * COLUMNS, GAP = -1, FULL_SCORE = 48, MOVE_IDS = 61 };
enum { ACE = 0, TWO = 1, KING = 12 };

typedef struct {
    int cells[CELLS];
    int redeals_left;
    uint64_t generator; /* Part of the state, so that a redeal comes again after an undo. */
} State;

typedef struct {
    int card, cell; /* A redeal has GAP as its card. */
    char text[8];
} Move;

static const char *const RANKS[] = {"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"};
static const char SUITS[] = "CSHD";

static bool redeal_any_time, fixed_suits;
static State state, *history;
static size_t moves_played;

static int rank(int card) { return card % COLUMNS; }
static int suit(int card) { return card / COLUMNS; }
static bool is_two(int card) { return card != GAP && rank(card) == TWO; }

static void fail(const char *cause) {
    fprintf(stderr, "montana: %s\n", cause);
    exit(EXIT_FAILURE);
}

/* Shuffles */

static int below(uint64_t n) {
    uint64_t x = state.generator += 0x9E3779B97F4A7C15;
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    x ^= x >> 31;
    /* The top 64 bits of x * n, without a 128-bit type. */
    return (int)(((x >> 32) * n + ((x & 0xFFFFFFFF) * n >> 32)) >> 32);
}

static void shuffle(int *cards, int count) {
    for (int i = count - 1; i > 0; i--) {
        int j = below(i + 1), card = cards[i];
        cards[i] = cards[j];
        cards[j] = card;
    }
}

/* Rules */

static void deal(uint64_t seed, int redeals) {
    int deck[CELLS];
    for (int card = 0; card < CELLS; card++) deck[card] = card;
    state.generator = seed;
    state.redeals_left = redeals;
    moves_played = 0;
    shuffle(deck, CELLS);
    for (int cell = 0; cell < CELLS; cell++) {
        int card = deck[CELLS - 1 - cell];
        state.cells[cell] = rank(card) == ACE ? GAP : card;
    }
}

static int sequence_length(int row) {
    const int *cards = &state.cells[row * COLUMNS];
    if (!is_two(cards[0])) return 0;
    int length = 1;
    while (cards[length] == cards[0] + length) length++; /* After a King, this asks for an Ace. */
    return length;
}

static int score(void) {
    int sum = 0;
    for (int row = 0; row < ROWS; row++) sum += sequence_length(row);
    return sum;
}

static void redeal(void) {
    int lengths[ROWS], pile[CELLS], count = 0;
    for (int row = 0; row < ROWS; row++) lengths[row] = sequence_length(row);
    for (int cell = 0; cell < CELLS; cell++) {
        int card = state.cells[cell];
        if (card != GAP && cell % COLUMNS >= lengths[cell / COLUMNS]) pile[count++] = card;
    }
    shuffle(pile, count);
    for (int cell = 0; cell < CELLS; cell++) {
        int past_sequence = cell % COLUMNS - lengths[cell / COLUMNS];
        if (past_sequence >= 0) state.cells[cell] = past_sequence == 0 ? GAP : pile[--count];
    }
    state.redeals_left--;
}

static int cell_of(int card) {
    int cell = 0;
    while (state.cells[cell] != card) cell++;
    return cell;
}

static bool takes(int gap, int card) {
    if (gap % COLUMNS == 0) return is_two(card) && (!fixed_suits || suit(card) == gap / COLUMNS);
    int left = state.cells[gap - 1];
    return left != GAP && rank(left) != KING && card == left + 1;
}

/* Fills `moves` in the order of the rules, and returns their number. */
static int legal_moves(Move *moves) {
    if (score() == FULL_SCORE) return 0;
    int gaps[ROWS], gap_count = 0, count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (state.cells[cell] == GAP) gaps[gap_count++] = cell;
    }
    for (int late = 0; late <= 1; late++) { /* A Two that is already first in a row comes late. */
        for (int card = 0; card < CELLS; card++) {
            if (rank(card) == ACE || (is_two(card) && cell_of(card) % COLUMNS == 0) != late) continue;
            for (int i = 0; i < gap_count; i++) {
                if (!takes(gaps[i], card)) continue;
                Move *move = &moves[count++];
                *move = (Move){card, gaps[i], ""};
                int length = sprintf(move->text, "%s%c", RANKS[rank(card)], SUITS[suit(card)]);
                if (is_two(card)) sprintf(move->text + length, "@%c", '1' + gaps[i] / COLUMNS);
            }
        }
    }
    if (state.redeals_left > 0 && (count == 0 || redeal_any_time)) moves[count++] = (Move){GAP, 0, "redeal"};
    return count;
}

static bool play(const char *text) {
    Move moves[MOVE_IDS];
    for (int i = 0, count = legal_moves(moves); i < count; i++) {
        if (strcmp(moves[i].text, text) != 0) continue;
        history = realloc(history, (moves_played + 1) * sizeof state);
        if (!history) fail("out of memory");
        history[moves_played++] = state;
        if (moves[i].card == GAP) {
            redeal();
        } else {
            state.cells[cell_of(moves[i].card)] = GAP;
            state.cells[moves[i].cell] = moves[i].card;
        }
        return true;
    }
    return false;
}

static bool undo(void) {
    if (moves_played == 0) return false;
    state = history[--moves_played];
    return true;
}

/* The protocol. Requests are so regular that a search for a key can stand in for a JSON library. */

static const char *value_of(const char *request, const char *key) {
    const char *found = strstr(request, key);
    if (!found) fail("the request lacks a key");
    found += strlen(key);
    return found + strspn(found, ": \"");
}

static bool handle(const char *request) {
    if (strstr(request, "\"undo\"")) return undo();
    if (strstr(request, "\"play\"")) {
        char move[8];
        return sscanf(value_of(request, "\"play\""), "%7[^\"]", move) == 1 && play(move);
    }
    if (!strstr(request, "\"montana\"")) fail("the only game is Montana");
    if (strstr(request, "pysol:")) fail("the only seeds are integers");
    redeal_any_time = strstr(request, "\"any_time\"");
    fixed_suits = *value_of(request, "\"fixed_suits\"") == 't';
    deal(strtoull(value_of(request, "\"seed\""), NULL, 10), atoi(value_of(request, "\"redeals\"")));
    return true;
}

static void answer(bool refused) {
    printf("{\"position\": \"");
    for (int cell = 0; cell < CELLS; cell++) {
        int card = state.cells[cell];
        fputs(card == GAP ? "-" : RANKS[rank(card)], stdout);
        putchar(card == GAP ? '-' : SUITS[suit(card)]);
        fputs(cell % COLUMNS == COLUMNS - 1 ? "\\n" : " ", stdout);
    }
    printf("redeals: %d\", \"legal_moves\": [", state.redeals_left);
    Move moves[MOVE_IDS];
    int count = legal_moves(moves);
    for (int i = 0; i < count; i++) printf("%s\"%s\"", i > 0 ? ", " : "", moves[i].text);
    const char *status = count > 0 ? "playing" : score() == FULL_SCORE ? "won" : "lost";
    printf("], \"score\": %d, \"status\": \"%s\", ", score(), status);
    printf("\"refused\": %s}\n", refused ? "true" : "false");
    fflush(stdout);
}

int main(void) {
    char request[256];
    while (fgets(request, sizeof request, stdin)) answer(!handle(request));
    return 0;
}
