/* Dining philosophers, one d_step per move.
 *   spin -DN=12 -a baseline.pml                all take the left fork first: deadlocks
 *   spin -DN=12 -DREVERSED -a baseline.pml     the last takes the right fork first: no deadlock
 * Each philosopher: think -> has first fork -> eat -> think (both forks put down in one move).
 * Forks are single bits of one word (SPIN stores a bit array as a byte array). N <= 30.
 */
#ifndef N
#define N 12
#endif

int forks;  /* bit k set: fork k is taken */

#define LEFT  (1 << _pid)
#define RIGHT (1 << ((_pid + 1) % N))
#ifdef REVERSED
#define FIRST  (_pid == N - 1 -> RIGHT : LEFT)
#define SECOND (_pid == N - 1 -> LEFT : RIGHT)
#else
#define FIRST  LEFT
#define SECOND RIGHT
#endif

active [N] proctype Phil()
{
    do
    :: d_step { (forks & FIRST) == 0  -> forks = forks | FIRST };   /* think -> has first */
       d_step { (forks & SECOND) == 0 -> forks = forks | SECOND };  /* has first -> eat */
       d_step { forks = forks & ~(LEFT | RIGHT) }                   /* eat -> think */
    od
}
