// Turns a fused kernel into one loop of x86-64 code, four lanes at a time. Each operation must give
// the bits that its loop in simd_loops.cpp gives.

#include <xbyak/xbyak.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/engine/codegen/fused_kernel.hpp"

namespace kumiko::engine {
namespace {

using Code = Xbyak::CodeGenerator;
using Xbyak::Ymm;

/// `out` is none of the operands.
struct Registers {
  Ymm out, a, b, c;
};
using Emit = void (*)(Code& code, const Registers& r);

// Registers 0 to 2 take operands from memory, and those from `kFirstFree` on hold results.
constexpr Ymm kSpare(3);
constexpr Ymm kOnes(4);
constexpr Ymm kGuardFailed(5);  ///< Its sign bits say which lanes have overflowed.
constexpr Ymm kForMemory(6);
constexpr int kFirstFree = 7;
constexpr int kRegisters = 16;
constexpr int kWidth = 4;
constexpr int kLanesInBytes = kWidth * sizeof(Cell);

void absolute_float(Code& code, const Registers& r) {
  code.vpsrlq(r.out, kOnes, 1);
  code.vpand(r.out, r.out, r.a);
}

/// A sum has overflowed if its sign differs from that of both its operands.
void guard_sum(Code& code, const Ymm& sum, const Ymm& a, const Ymm& b) {
  code.vpxor(kSpare, sum, a);
  code.vpxor(Ymm(2), sum, b);
  code.vpand(kSpare, kSpare, Ymm(2));
  code.vpor(kGuardFailed, kGuardFailed, kSpare);
}

void add_integers(Code& code, const Registers& r) {
  code.vpaddq(r.out, r.a, r.b);
  guard_sum(code, r.out, r.a, r.b);
}

/// `a - b` fits exactly if adding `b` again does not overflow.
void subtract_integers(Code& code, const Registers& r) {
  code.vpsubq(r.out, r.a, r.b);
  guard_sum(code, r.a, r.out, r.b);
}

void less_floats(Code& code, const Registers& r) { code.vcmplt_oqpd(r.out, r.a, r.b); }
void less_or_equal_floats(Code& code, const Registers& r) { code.vcmple_oqpd(r.out, r.a, r.b); }
void equal_floats(Code& code, const Registers& r) { code.vcmpeqpd(r.out, r.a, r.b); }
void less_integers(Code& code, const Registers& r) { code.vpcmpgtq(r.out, r.b, r.a); }
void equal_integers(Code& code, const Registers& r) { code.vpcmpeqq(r.out, r.a, r.b); }

template <Emit kEmit>
void swapped(Code& code, const Registers& r) {
  kEmit(code, {r.out, r.b, r.a, r.a});
}

template <Emit kEmit>
void negated(Code& code, const Registers& r) {
  kEmit(code, r);
  code.vpxor(r.out, r.out, kOnes);
}

Emit find_emit(Loop loop, const SimdLoops& simd) {
  using R = const Registers&;
  const NumberLoops& floats = simd.floats;
  const NumberLoops& integers = simd.integers;
  const std::initializer_list<std::pair<Loop, Emit>> table{
      {floats.add, [](Code& code, R r) { code.vaddpd(r.out, r.a, r.b); }},
      {floats.subtract, [](Code& code, R r) { code.vsubpd(r.out, r.a, r.b); }},
      {floats.multiply, [](Code& code, R r) { code.vmulpd(r.out, r.a, r.b); }},
      {floats.divide, [](Code& code, R r) { code.vdivpd(r.out, r.a, r.b); }},
      {floats.square_root, [](Code& code, R r) { code.vsqrtpd(r.out, r.a); }},
      {floats.absolute, absolute_float},
      {floats.less, less_floats},
      {floats.less_or_equal, less_or_equal_floats},
      {floats.greater, swapped<less_floats>},
      {floats.greater_or_equal, swapped<less_or_equal_floats>},
      {floats.equal, equal_floats},
      {floats.not_equal, negated<equal_floats>},
      {integers.add, add_integers},
      {integers.subtract, subtract_integers},
      {integers.less, less_integers},
      {integers.less_or_equal, negated<swapped<less_integers>>},
      {integers.greater, swapped<less_integers>},
      {integers.greater_or_equal, negated<less_integers>},
      {integers.equal, equal_integers},
      {integers.not_equal, negated<equal_integers>},
      {simd.both, [](Code& code, R r) { code.vpand(r.out, r.a, r.b); }},
      {simd.either, [](Code& code, R r) { code.vpor(r.out, r.a, r.b); }},
      {simd.negate, [](Code& code, R r) { code.vpxor(r.out, r.a, kOnes); }},
      {simd.select, [](Code& code, R r) { code.vblendvpd(r.out, r.c, r.b, r.a); }},
  };
  const auto* const found = std::ranges::find(table, loop, &std::pair<Loop, Emit>::first);
  return found == table.end() ? nullptr : found->second;
}

/// The function takes the places in rdi and the count in rsi. rcx is the offset of the lanes at
/// hand, in bytes.
class Avx2Loop final : public MachineLoop, private Code {
 public:
  /// The memory is never writable and executable at once.
  Avx2Loop(const FusedKernel& kernel, const SimdLoops& simd)
      : Code(kFixedBytes + kBytesForOperation * kernel.operations.size(),
             Xbyak::DontSetProtectRWE) {
    Xbyak::Label masks, whole, rest;
    L(masks);
    for (int lane = 0; lane < 2 * kWidth; ++lane) dq(lane < kWidth ? kTrue : 0);

    entry_ = getCurr<Entry>();
    endbr64();
    vpcmpeqq(kOnes, kOnes, kOnes);
    vpxor(kGuardFailed, kGuardFailed, kGuardFailed);
    xor_(ecx, ecx);
    sub(rsi, kWidth);
    jle(rest, T_NEAR);
    L(whole);
    write_body(kernel, simd, nullptr);
    add(rcx, kLanesInBytes);
    sub(rsi, kWidth);
    jg(whole, T_NEAR);

    // One to four lanes are left. What lies past them must fail no guard, and reach no sum.
    L(rest);
    vmovmskpd(edx, kGuardFailed);
    vpxor(kGuardFailed, kGuardFailed, kGuardFailed);
    neg(rsi);
    lea(rax, ptr[rip + masks]);
    const Ymm mask(kRegisters - 1);
    vmovdqu(mask, ptr[rax + rsi * sizeof(Cell)]);
    write_body(kernel, simd, &mask);
    vpand(kGuardFailed, kGuardFailed, mask);
    vmovmskpd(eax, kGuardFailed);
    or_(eax, edx);
    vzeroupper();
    ret();
    setProtectModeRE();
  }

  bool run(const Cell* places, std::size_t count) const override {
    return entry_(places, count) == 0;
  }

 private:
  using Entry = int (*)(const Cell* places, std::size_t count);
  static constexpr std::size_t kFixedBytes = 256;
  static constexpr std::size_t kBytesForOperation = 192;

  /// A result gets a register until its last use. If none is free, it goes through its buffer.
  void write_body(const FusedKernel& kernel, const SimdLoops& simd, const Ymm* mask) {
    std::map<std::uint32_t, const FusedKernel::Operation*> last_use;
    for (const FusedKernel::Operation& operation : kernel.operations)
      for (const std::uint32_t step : operation.operands) last_use[step] = &operation;
    std::map<std::uint32_t, Ymm> held;
    std::vector<Ymm> free;
    for (int i = kFirstFree; i < kRegisters - (mask != nullptr ? 1 : 0); ++i) free.emplace_back(i);

    for (const FusedKernel::Operation& operation : kernel.operations) {
      std::array<Ymm, 3> from;
      for (std::size_t i = 0; i < operation.operands.size(); ++i) {
        const auto found = held.find(operation.operands[i]);
        from.at(i) = found != held.end() ? found->second : Ymm(static_cast<int>(i));
        if (found == held.end()) write_load(from.at(i), operation.operands[i], kernel);
      }
      const bool is_held = !free.empty() && !operation.is_sum && last_use.contains(operation.step);
      const Ymm out = is_held ? free.back() : kForMemory;
      if (is_held) {
        held[operation.step] = out;
        free.pop_back();
      }
      find_emit(operation.loop, simd)(*this, {out, from[0], from[1], from[2]});
      if (operation.is_kept || !is_held) write_store(operation.step, out, mask);

      for (const std::uint32_t step : operation.operands)
        if (last_use[step] == &operation && held.contains(step))
          free.push_back(held.extract(step).mapped());
    }
  }

  Xbyak::Address place_of(std::uint32_t step) const { return ptr[rdi + step * sizeof(Cell)]; }

  void write_load(const Ymm& to, std::uint32_t step, const FusedKernel& kernel) {
    const auto input = std::ranges::find(kernel.inputs, step, &FusedKernel::Input::step);
    if (input != kernel.inputs.end() && input->is_single) return vbroadcastsd(to, place_of(step));
    mov(rax, place_of(step));
    vmovupd(to, ptr[rax + rcx]);
  }

  void write_store(std::uint32_t step, const Ymm& from, const Ymm* mask) {
    mov(rax, place_of(step));
    if (mask != nullptr) return vmaskmovpd(ptr[rax + rcx], *mask, from);
    vmovupd(ptr[rax + rcx], from);
  }

  Entry entry_ = nullptr;
};

bool knows(Loop loop, const SimdLoops& simd) { return find_emit(loop, simd) != nullptr; }

std::unique_ptr<MachineLoop> assemble(const FusedKernel& kernel, const SimdLoops& simd) {
  try {
    return std::make_unique<Avx2Loop>(kernel, simd);
  } catch (const Xbyak::Error& error) {
    if (error == Xbyak::ERR_CANT_PROTECT || error == Xbyak::ERR_CANT_ALLOC) return nullptr;
    throw;
  }
}

}  // namespace

extern constinit const Assembler kAvx2Assembler{knows, assemble};

}  // namespace kumiko::engine
