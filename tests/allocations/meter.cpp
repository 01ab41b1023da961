// Preloaded into archec, this prints how often `operator new` was called, and for how many bytes.
#include <cstdio>
#include <cstdlib>
#include <new>

namespace {

std::size_t calls = 0;
std::size_t bytes = 0;

[[gnu::destructor]] void report() { std::fprintf(stderr, "allocations %zu %zu\n", calls, bytes); }

} // namespace

void* operator new(std::size_t size) {
  ++calls;
  bytes += size;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
