func.func @main(%x: memref<4xf32>, %gain: f32) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %sum = scf.for %i = %c0 to %c4 step %c1
      iter_args(%s = %zero) -> (f32) {
    %v = memref.load %x[%i] : memref<4xf32>
    %next = arith.addf %s, %v : f32
    scf.yield %next : f32
  }
  %scale = arith.mulf %gain, %gain : f32
  %scaled = scf.for %i = %c0 to %c4 step %c1
      iter_args(%t = %zero) -> (f32) {
    %v = memref.load %x[%i] : memref<4xf32>
    %w = arith.mulf %v, %scale : f32
    %next = arith.addf %t, %w : f32
    scf.yield %next : f32
  }
  return %sum, %scaled : f32, f32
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
