/** Hosts that only serve or count ads. A robot must not be their audience, so no check reaches them. */
const AD_HOSTS = `
  2mdn.net 33across.com 3lift.com a-ads.com ad.mail.ru adcash.com adcolony.com adform.net adinplay.com
  adition.com admanmedia.com admob.com adnxs.com adroll.com adsafeprotected.com adservice.google.com adskeeper.com
  adsrvr.org adsterra.com adtrafficquality.google advertising.com amazon-adsystem.com an.yandex.ru anzu.io
  api.gamemonetize.com applixir.com applovin.com bidswitch.net bidvertiser.com buysellads.com carbonads.com
  carbonads.net casalemedia.com chartboost.com clickadu.com connatix.com cpmstar.com criteo.com criteo.net
  doubleclick.net doubleverify.com exoclick.com ezodn.com ezojs.com fundingchoicesmessages.google.com
  googleadservices.com googlesyndication.com googletagservices.com gumgum.com hilltopads.net imasdk.googleapis.com
  improvedigital.com 360yield.com indexww.com infolinks.com inmobi.com intergient.com ironsrc.mobi lijit.com
  media.net mgid.com moatads.com monetag.com nitropay.com openx.net outbrain.com pangle.io playwire.com
  popads.net popcash.net propellerads.com pub.network pubmatic.com revcontent.com rubiconproject.com
  serving-sys.com sharethrough.com smaato.net smartadserver.com snigelweb.com sovrn.com spotxchange.com
  springserve.com taboola.com teads.tv unityads.unity3d.com vntsm.com vungle.com yieldmo.com`
  .trim()
  .split(/\s+/);

export function isAdHost(hostname: string): boolean {
  return AD_HOSTS.some((host) => hostname === host || hostname.endsWith(`.${host}`));
}

/** An error about a name that an ad network's script would have defined. */
export const MISSING_AD_NAME =
  /\b(google(tag)?|ima|aip\w+|adplayer|adsbygoogle|cpmstar\w*|\w*applixir\w*|pbjs|apstag|nitroads|ramp|sdk)\b.* (is not (defined|a function)|undefined)|undefined \(reading '(ima|pubads|cmd|showBanner)'/i;
