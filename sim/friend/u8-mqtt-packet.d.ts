/** The parts of u8-mqtt-packet that are used here. It comes with no types. */
declare module "u8-mqtt-packet/esm/codec_v4_client.js" {
  export const mqtt_opts_v4: unknown
}

declare module "u8-mqtt-packet/esm/codec_bind.js" {
  export type Packet =
    | { type: "connack"; reason?: { valueOf(): number } }
    | { type: "suback"; answers: { ok: boolean }[] }
    | { type: "publish"; payload: Uint8Array }
    | { type: "pingresp" }

  export function mqtt_pkt_ctx(
    level: number,
    options: unknown,
  ): {
    encode_pkt(type: string, fields?: object): Uint8Array<ArrayBuffer>
    decode_pkt(packet: Uint8Array): Packet | undefined
  }
}
