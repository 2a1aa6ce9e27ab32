func.func @main(%x: memref<4xf32>, %gain: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %copy = memref.alloc() : memref<4xf32>
  scf.for %i = %c0 to %c4 step %c1 {
    %v = memref.load %x[%i] : memref<4xf32>
    memref.store %v, %copy[%i] : memref<4xf32>
  }
  scf.for %i = %c0 to %c4 step %c1 {
    %last = memref.load %copy[%c3] : memref<4xf32>
    %w = arith.mulf %last, %gain : f32
    memref.store %w, %x[%i] : memref<4xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%program: !transform.any_op {transform.readonly}) {
    %both = transform.structured.match ops{["scf.for"]} in %program
        : (!transform.any_op) -> !transform.any_op
    %upper, %lower = transform.split_handle %both
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %one = transform.loop.fuse_sibling %upper into %lower
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}
