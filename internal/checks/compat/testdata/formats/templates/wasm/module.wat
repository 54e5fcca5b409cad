// docs/hosts.md describes the imports and the exports.
module
types { list {
  signature { list { } list { i32 } }
  signature { list { i32 i32 i64 i64 i32 } list { } }
} }
imports { list {
  import_function "env" "stopped" 0
  import_memory "env" "memory" 1
} }
functions { list { number 1 number 0 } }
exports { list {
  export_function "$entry" 1
  export_function "${entry}_scratch" 2
} }
segment_count { list {
  ${each.segment_names}
} }
bodies { list {
  body {
    .param i32 iso_buffers iso_params
    .param i64 iso_begin iso_end
    .param i32 iso_scratch
    .local i32 iso_x iso_y iso_z iso_width
    .local i64 iso_row
    ${each.addresses}
    iso_params i32.load 16 local.set iso_width
    iso_begin iso_width i64.extend_i32_u i64.div_u local.set iso_row
    iso_begin iso_width i64.extend_i32_u i64.rem_u i32.wrap_i64 local.set iso_x
    iso_row iso_params i32.load 20 i64.extend_i32_u i64.rem_u i32.wrap_i64 local.set iso_y
    iso_row iso_params i32.load 20 i64.extend_i32_u i64.div_u i32.wrap_i64 local.set iso_z
    block iso_done
      loop iso_next
        iso_begin iso_end i64.ge_u br_if iso_done
        // One workgroup of $size_x x $size_y x $size_z invocations.
        block iso_workgroup
          $body
        end
        iso_begin i64.const 1 i64.add local.set iso_begin
        iso_begin i32.wrap_i64 i32.const 63 i32.and i32.eqz if
          call 0 br_if iso_done
        end
        iso_x i32.const 1 i32.add local.set iso_x
        iso_x iso_width i32.lt_u if br iso_next end
        i32.const 0 local.set iso_x
        iso_y i32.const 1 i32.add local.set iso_y
        iso_y iso_params i32.load 20 i32.lt_u br_if iso_next
        i32.const 0 local.set iso_y
        iso_z i32.const 1 i32.add local.set iso_z
        br iso_next
      end
    end
    end_body
  }
  body { i32.const $scratch_bytes end_body }
} }
segments { list {
  ${each.segments}
} }
